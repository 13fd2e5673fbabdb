package call

// The verbs here need a process or a shell, so package cli answers them itself.

// Run is the flags of run.
type Run struct {
	Compiler string   `arg:"" optional:"" help:"The compiler, which launchers such as ccache or env may precede."`
	Args     []string `arg:"" optional:"" help:"Its arguments, with offdrv's spellings among them."`
}

// Help adds to the verb's help.
func (Run) Help() string {
	return `The streams, signals and exit status are the compiler's. The release comes from --emulate, the compiler's name, $OFFDRV_EMULATE or else the compiler's --version.

Examples:

    offdrv run clang++-22 --offload=mi250x,mi300x -offload=gfx942,-DFP8 -c a.hip
    offdrv run ccache amdclang++ --offload-options=gpus.yaml -c a.hip
    cmake -DCMAKE_CXX_COMPILER_LAUNCHER='offdrv;run' -B build`
}

// Completion is the flags of completion.
type Completion struct {
	Shell string  `arg:"" enum:"bash,zsh,fish" help:"The shell: ${enum}."`
	Line  *string `hidden:"" help:"Print the completions of a line's last word, as the scripts ask for them."`
}

// Help adds to the verb's help.
func (Completion) Help() string {
	return `It completes the verbs, their flags, the settings, the offload options and the names of GPUs.

Examples:

    eval "$(offdrv completion bash)"    # in ~/.bashrc
    eval "$(offdrv completion zsh)"     # in ~/.zshrc, after compinit
    offdrv completion fish > ~/.config/fish/completions/offdrv.fish`
}
