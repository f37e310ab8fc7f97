fn main() -> std::process::ExitCode {
    lockstep::main()
}
