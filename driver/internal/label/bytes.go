package label

import "fmt"

// Bytes returns a size for people: "842 B", "3.4 KiB".
func Bytes(n uint64) string {
	if n < 1024 {
		return fmt.Sprintf("%d B", n)
	}
	amount, units := float64(n)/1024, "KMGTPE"
	for ; amount >= 1024; units = units[1:] {
		amount /= 1024
	}
	return fmt.Sprintf("%.1f %ciB", amount, units[0])
}
