//! The `skerries` command.

fn main() -> std::process::ExitCode {
    skerries_cli::run(std::env::args_os()).into()
}
