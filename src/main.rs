fn main() -> std::process::ExitCode {
    tiltlab::main()
}
