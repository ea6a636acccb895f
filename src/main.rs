//! The `zmica` command.

fn main() -> std::process::ExitCode {
    zmica::run()
}
