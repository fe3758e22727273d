//! The `u8x` command.

mod arguments;
mod blocks;
mod check;
mod console;
mod content;
mod convert;
mod declaration;
mod detect;
mod diff;
mod excerpt;
mod filter;
mod finding;
mod git;
mod iconv;
mod in_place;
mod input;
mod inspect;
mod job;
mod journal;
#[cfg(test)]
mod manual;
mod output;
mod platform;
mod position;
mod replace;
mod report;
mod rewrite;
mod sql;
mod temporary;
mod terminal;
mod tree;
mod walk;

use std::io::{self, Write};
use std::process::ExitCode;

use u8x::Policy;
use u8x::stream::Operation;

use arguments::{Arguments, Command};
use convert::Conversion;
use finding::Failure;
use job::Job;
use report::{Report, Status};

fn main() -> ExitCode {
    let status = match Arguments::read() {
        Ok(arguments) => run(arguments.command),
        Err(usage) => explain(&usage),
    };
    ExitCode::from(status as u8)
}

fn explain(usage: &clap::Error) -> Status {
    // Nothing more can be said if this fails.
    if usage.use_stderr() {
        // The message quotes the arguments, which may be file names.
        let message = terminal::visible_lines(usage.render().to_string().as_bytes());
        let _ = io::stderr().write_all(message.as_bytes());
        Status::Trouble
    } else {
        let _ = usage.print();
        Status::Fine
    }
}

fn run(command: Command) -> Status {
    let mut report = Report::new(command.wants_json(), command.is_silent());
    let result = dispatch(command, &mut report);
    report.finish(result)
}

fn dispatch(command: Command, report: &mut Report) -> Result<(), Failure> {
    let (job, rewriting) = match command {
        Command::Check(check) => return check::run(&check, report),
        Command::Detect(detect) => return detect::run(&detect, report),
        Command::Sql(sql) => return sql::run(&sql, report),
        Command::Inspect(inspect) => return inspect::run(&inspect, report),
        Command::Convert(convert) if convert.list => return convert::list_charsets(report),
        Command::Convert(convert) if convert.names => {
            return convert::names::run(&Conversion::new(&convert)?, &convert.rewriting, report);
        }
        Command::Convert(convert) => (Job::Convert(Conversion::new(&convert)?), convert.rewriting),
        Command::Normalize(normalize) => {
            let mut options = u8x::normalize::Options::new(normalize.form.into());
            options.policy = normalize.rewriting.policy(Policy::Strict);
            options.keep_super_sub = normalize.keep_super_sub;
            (Job::Stream(Operation::Normalize(options)), normalize.rewriting)
        }
        Command::Case(case) => {
            let options = u8x::case::Options {
                language: case.language.map(Into::into).unwrap_or_default(),
                simple: case.simple,
                policy: case.rewriting.policy(Policy::Strict),
            };
            (Job::Stream(Operation::Case(case.case.into(), options)), case.rewriting)
        }
        Command::Sanitize(sanitize) => {
            // Replacing the bytes of a legacy file in place would destroy its text.
            let lenient =
                if sanitize.rewriting.overwrites() { Policy::Strict } else { Policy::Replace };
            let options = u8x::sanitize::Options {
                policy: sanitize.rewriting.policy(lenient),
                name: sanitize.name,
                bmp_only: sanitize.bmp_only,
                allow_private_use: sanitize.allow_private_use,
                allow_unassigned: sanitize.allow_unassigned,
            };
            if options.policy == Policy::Keep {
                return Err(Failure::Usage("sanitize cannot keep bad bytes".into()));
            }
            (Job::Stream(Operation::Sanitize(options)), sanitize.rewriting)
        }
        Command::Repair(rewriting) => (Job::Repair(rewriting.policy(Policy::Strict)), rewriting),
        Command::EscapeJs(rewriting) => {
            (Job::EscapeJs(rewriting.policy(Policy::Strict)), rewriting)
        }
    };
    rewrite::run(&job, &rewriting, report)
}
