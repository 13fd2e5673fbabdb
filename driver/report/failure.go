package report

// A Failure is an error that a log shows. If offdrv cannot explain it, Cause says so.
type Failure struct {
	Line    int    `json:"line"`    // where the message first stands in the log
	Message string `json:"message"` // the log's own words
	Count   int    `json:"count"`   // how often the log shows it
	// Stops says that it ends the build. Otherwise it came from a program that ran.
	Stops bool `json:"stops"`

	// Command is the command that failed, if the log shows which. It stands on CommandLine, and compiles File.
	Command     []string `json:"command,omitempty"`
	CommandLine int      `json:"command_line,omitempty"`
	File        string   `json:"file,omitempty"`

	Cause string   `json:"cause"`
	Fixes []string `json:"fixes"` // what to change, or the offdrv command to run next
}
