//! The command line of `u8x sql`.

use std::path::PathBuf;

use clap::{Args, Subcommand};
use u8x::column::ServerCharset;

use super::schema::Encoding;

#[derive(Subcommand)]
pub enum Sql {
    /// Say what each column of a dump really holds, and what would fail on loading it as utf8mb4
    Audit {
        #[command(flatten)]
        dump: Dump,
        /// Draft a plan in FILE, with a line for each column that needs one
        #[arg(long, value_name = "FILE")]
        write_plan: Option<PathBuf>,
    },
    /// Rewrite a dump in utf8mb4, each column from what it really holds
    Convert {
        #[command(flatten)]
        dump: Dump,
        /// Write to FILE, once the result is complete, instead of standard output
        #[arg(short, long, value_name = "FILE")]
        output: Option<PathBuf>,
    },
}

impl Sql {
    pub fn dump(&self) -> &Dump {
        let (Self::Audit { dump, .. } | Self::Convert { dump, .. }) = self;
        dump
    }
}

#[derive(Args)]
pub struct Dump {
    /// What mysqldump, mariadb-dump or phpMyAdmin wrote; none, or -, is standard input
    #[arg(value_name = "DUMP", default_value = "-", hide_default_value = true)]
    pub path: PathBuf,
    /// A TOML file that settles the columns whose values do not
    #[arg(long, value_name = "FILE")]
    pub plan: Option<PathBuf>,
    /// The collation for text that ignores case [default: utf8mb4_unicode_ci]
    #[arg(long, value_name = "NAME", value_parser = collation)]
    pub collation: Option<String>,
    /// Report in JSON, one object a line
    #[arg(long)]
    pub json: bool,
}

fn collation(name: &str) -> Result<String, &'static str> {
    let encoding = Encoding::collated(name).filter(|it| it.charset == Some(ServerCharset::UTF8MB4));
    encoding.and_then(|it| it.collation).ok_or("not a collation of utf8mb4")
}
