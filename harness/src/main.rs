//! The `explorandum` command.

fn main() -> std::process::ExitCode {
    explorandum::main()
}
