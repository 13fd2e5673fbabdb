package main

import "testing"

func TestGeneratedIsCurrent(t *testing.T) {
	if string(generate(read("../chips.txt"), read("../devices.txt"))) != read("../generated.go") {
		t.Error("generated.go is out of date; run go generate")
	}
}

func TestExtractKeepsOnlyGPUs(t *testing.T) {
	const pciIDs = "#\tVersion: 1.2\n" +
		"1002  AMD\n\t0001  Navi 23 [Radeon RX 1]\n\t\t10de 0001  A board\n\t0002  Navi 23 HDMI Audio\n\t0003  Barcelo\n" +
		"10de  NVIDIA\n# a comment  here\n\t0001  GH100 [H1]\n\t0002  GH100 [H1 NVSwitch]\n" +
		"8086  Intel\n\t0001  GH100 [H2]\n"
	var got string
	for _, line := range facts(string(extract(pciIDs, "0001,\tC1,\tAMD Radeon RX 2\n"))) {
		got += line[0] + " " + line[1] + "; "
	}
	if want := "1002:0001 Navi 23 [Radeon RX 1]; 1002:0001 Navi 23 [Radeon RX 2]; 1002:0003 Barcelo; 10de:0001 GH100 [H1]; "; got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}
