//! `glogc check`.

use std::path::PathBuf;

use super::output::{self, BOLD};
use super::{Failure, Outcome, front_end};
use crate::diagnostic::{Diagnostic, Safety, counted, printable, quoted, report};
use crate::host::{self, Checkout};
use crate::lint::Overrules;
use crate::ops::check::{self, Checked};
use crate::ops::fix;

/// Find the mistakes in a pack, a file or a folder of packs
#[derive(clap::Args)]
#[command(after_help = "Examples:
  glogc check
  glogc check my-class.toml
  glogc check packs --deny-warnings --format short
  glogc check packs --deny broken-link --warn missing-credit")]
pub struct CheckArgs {
    /// What to check [default: the nearest pack.toml upward]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// How to report
    #[arg(long, value_enum, default_value_t)]
    format: ReportFormat,
    /// Fail on warnings too
    #[arg(long)]
    deny_warnings: bool,
    /// Make these lints errors, whatever a pack or an entry says
    #[arg(long, value_name = "LINT", value_delimiter = ',')]
    deny: Vec<String>,
    /// Make these lints warnings, whatever a pack or an entry says
    #[arg(long, value_name = "LINT", value_delimiter = ',')]
    warn: Vec<String>,
    /// Mend the mistakes whose cure cannot change the meaning, such as a mistyped key or curly
    /// quotes
    #[arg(long)]
    fix: bool,
    /// With `--fix`, also guess at references, links and house rules, which could change the
    /// meaning
    #[arg(long, requires = "fix")]
    unsafe_fixes: bool,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum ReportFormat {
    /// Each mistake under its line, with help
    #[default]
    Human,
    /// One line for each mistake
    Short,
    /// For programs
    Json,
    /// Annotations on a pull request, in GitHub Actions
    Github,
    /// SARIF 2.1.0, for code scanning
    Sarif,
}

impl CheckArgs {
    pub fn run(self) -> Outcome {
        let overrules = Overrules::new(&self.deny, &self.warn)?;
        if self.fix {
            self.fix()?;
        }
        let request = check::CheckRequest { paths: self.paths.clone(), overrules };
        let mut checked = check::check(front_end(), &request)?;
        front_end().discard(checked.libraries.clone());
        self.report(&checked)?;

        if let Some(last) = checked.unreadable.pop() {
            for error in &checked.unreadable {
                output::error(&error.to_string());
            }
            return Err(last.into());
        }
        let summary = checked.summary();
        if summary.errors > 0 || (self.deny_warnings && summary.warnings > 0) {
            // They are the result, and have been printed as that.
            return Err(Failure::Mistakes(Vec::new()));
        }
        Ok(())
    }

    fn fix(&self) -> Outcome {
        let accepted = if self.unsafe_fixes { Safety::Unsafe } else { Safety::Safe };
        let fixed =
            fix::fix(front_end(), &fix::FixRequest { paths: self.paths.clone(), accepted })?;
        for change in &fixed.changes {
            host::files::save_fixed(change)?;
        }

        for mended in &fixed.mended {
            let old = mended.place.text();
            let replacement = mended.replacement().unwrap_or_default();
            let new = replacement.trim_start();
            let change = if new == old && replacement.contains('\n') {
                "now starts a line".into()
            } else {
                format!("is now {}", quoted(new))
            };
            output::note(printable(&format!("{}: {} {change}", mended.place, quoted(old))));
        }
        if !fixed.mended.is_empty() {
            output::note(format_args!("Fixed {}.", counted(fixed.mended.len(), "mistake")));
        }
        Ok(())
    }

    fn report(&self, checked: &Checked) -> Outcome {
        let diagnostics = &checked.diagnostics;
        let summary = checked.summary();
        match self.format {
            ReportFormat::Human => {
                let drawn = report::human(diagnostics, output::width());
                let advice = self.advice(diagnostics);
                output::print(format_args!("{drawn}{BOLD}{summary}{BOLD:#}\n{advice}"))?;
            }
            ReportFormat::Short => {
                output::print(report::short(diagnostics))?;
                output::note(summary);
            }
            ReportFormat::Json => output::print_json(checked)?,
            ReportFormat::Github => {
                output::print_exactly(&report::github(diagnostics, &Checkout::find()))?;
                output::note(summary);
            }
            ReportFormat::Sarif => output::print_json(&report::sarif(
                diagnostics,
                &checked.unreadable,
                &Checkout::find(),
            ))?,
        }
        Ok(())
    }

    /// What to do next: which flags would mend how much, and where to read more.
    fn advice(&self, diagnostics: &[Diagnostic]) -> String {
        let Some(first) = diagnostics.first() else { return String::new() };
        let count =
            |safety| diagnostics.iter().filter(|each| each.fix_safety() == Some(safety)).count();
        let safe = if self.fix { 0 } else { count(Safety::Safe) };
        let guesses = if self.unsafe_fixes { 0 } else { count(Safety::Unsafe) };
        let fixes = match (safe, guesses) {
            (0, 0) => String::new(),
            (_, 0) => format!("`--fix` mends {safe} of these. "),
            (0, _) => format!("`--fix --unsafe-fixes` guesses at {guesses} of these. "),
            _ => format!(
                "`--fix` mends {safe} of these, and `--fix --unsafe-fixes` guesses at {guesses} \
                 more.\n"
            ),
        };
        format!("{fixes}To learn more, run `glogc explain {}`.\n", first.code.name)
    }
}
