//! The command line. Each command is one file: arguments in, one call, result out.
#![expect(clippy::disallowed_methods, reason = "the command line has its arguments and streams")]

mod add;
mod build;
mod character;
mod check;
mod choices;
mod completions;
mod diff;
mod explain;
mod flags;
mod front_end;
mod handout;
mod import;
mod list;
mod lookup;
mod lsp;
mod new;
mod odds;
mod output;
mod packs;
mod play;
mod roll;
mod schema;
mod seed;
mod serve;
mod shelf;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use self::front_end::front_end;
use crate::host;
use crate::ops::Failure;

/// Checks and prints content for tabletop games of the GLOG family.
#[derive(Parser)]
#[command(
    name = "glogc",
    version,
    max_term_width = 100,
    after_help = "Examples:
  glogc new lamplight
  glogc lookup what happens on triples
  glogc help import"
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    New(new::NewArgs),
    Add(add::AddArgs),
    Import(import::ImportArgs),
    Check(check::CheckArgs),
    Diff(diff::DiffArgs),
    Serve(serve::ServeArgs),
    Build(build::BuildArgs),
    Handout(handout::HandoutArgs),
    Lookup(lookup::LookupArgs),
    List(list::ListArgs),
    Roll(roll::RollArgs),
    Odds(odds::OddsArgs),
    Character(character::CharacterArgs),
    Play(Box<play::PlayArgs>),
    Explain(explain::ExplainArgs),
    Schema(schema::SchemaArgs),
    Lsp(lsp::LspArgs),
    Completions(completions::CompletionsArgs),
}

type Outcome = Result<(), Failure>;

/// Runs `glogc` with the arguments of this process.
pub fn run() -> ExitCode {
    let outcome = match serve::ServeChildArgs::parse() {
        Some(args) => args.run(),
        None => run_command(Cli::parse().command),
    };
    exit_code(outcome)
}

fn run_command(command: Command) -> Outcome {
    // A server's own thread waits on other things, and cannot be one of the workers.
    if !matches!(command, Command::Serve(_) | Command::Lsp(_)) {
        host::start_workers();
    }
    match command {
        Command::New(args) => args.run(),
        Command::Add(args) => args.run(),
        Command::Import(args) => args.run(),
        Command::Serve(args) => args.run(),
        Command::Lsp(args) => args.run(),
        Command::Completions(args) => args.run(),
        Command::Check(args) => args.run(),
        Command::Diff(args) => args.run(),
        Command::Build(args) => args.run(),
        Command::Handout(args) => args.run(),
        Command::Lookup(args) => args.run(),
        Command::List(args) => args.run(),
        Command::Roll(args) => args.run(),
        Command::Odds(args) => args.run(),
        Command::Character(args) => args.run(),
        Command::Play(args) => args.run(),
        Command::Explain(args) => args.run(),
        Command::Schema(args) => args.run(),
    }
}

fn exit_code(outcome: Outcome) -> ExitCode {
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(Failure::Mistakes(mistakes)) => {
            output::diagnostics(&mistakes);
            ExitCode::from(1)
        }
        Err(Failure::Refused(message)) => {
            output::error(&message);
            ExitCode::from(1)
        }
        Err(Failure::Invalid(error)) => {
            output::error(&error.to_string());
            ExitCode::from(2)
        }
    }
}
