fn main() -> std::process::ExitCode {
    petri::platform::main()
}
