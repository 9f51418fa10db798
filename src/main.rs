//! The `myrmex` command.

fn main() -> std::process::ExitCode {
    myrmex::Myrmex::new().run()
}
