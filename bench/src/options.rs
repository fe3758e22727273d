//! The command line.

use std::path::PathBuf;
use std::time::Duration;

use lexopt::prelude::*;

use crate::contender::Backend;
use crate::inputs::Input;
use crate::linearity;
use crate::rows::{Group, ROWS};

const USAGE: &str = "\
Usage: bench/run [ROW...] [OPTION...]
       bench/run php [ROW] | accelerate | accuracy | collate | repair | sizes | sql | tree | words | worst

With no arguments, prints every table in Markdown. Lists are separated by commas.

  -i, --input LIST     mixed, sentences, short16, short64, languages, linearity, or one
                       text: greek, lipsum-emoji ... from corpus/, el, ru ... from sentences/
  -b, --backend LIST   avx512, avx2, neon, scalar
  -l, --library FILE   the library to measure (dist/libu8x.so)
      --baseline FILE  another build of the library, to face in place of the peers
  -t, --time MS        the time spent on each row and input; more gives steadier figures
      --every-peer     show the slower peers too
      --alone          run no peers, for a profiler
      --chart FILE     draw the mixed corpus's ratios in SVG

U8X_TEST_DATA names the data folder (../shared/data). The exit status is 1 if results
disagree and 2 on trouble. A missed target is marked, and does not change it.
";

#[derive(Default)]
pub struct Options {
    pub rows: Vec<String>,
    pub inputs: Vec<String>,
    pub backends: Vec<Backend>,
    pub library: PathBuf,
    pub baseline: Option<PathBuf>,
    pub time: Option<Duration>,
    pub every_peer: bool,
    pub alone: bool,
    pub chart: Option<PathBuf>,
}

impl Options {
    pub fn parse() -> Result<Self, lexopt::Error> {
        let mut options = Self { library: "dist/libu8x.so".into(), ..Self::default() };
        let mut parser = lexopt::Parser::from_env();
        while let Some(argument) = parser.next()? {
            match argument {
                Value(rows) => options.rows.extend(list(&rows.string()?)),
                Short('i') | Long("input") => {
                    options.inputs.extend(list(&parser.value()?.string()?))
                }
                Short('b') | Long("backend") => {
                    for name in list(&parser.value()?.string()?) {
                        let backend =
                            Backend::ALL.into_iter().find(|backend| backend.key() == name);
                        options
                            .backends
                            .push(backend.ok_or(format!("there is no backend \"{name}\""))?);
                    }
                }
                Short('l') | Long("library") => options.library = parser.value()?.into(),
                Long("baseline") => options.baseline = Some(parser.value()?.into()),
                Short('t') | Long("time") => {
                    options.time = Some(Duration::from_millis(parser.value()?.parse()?))
                }
                Long("every-peer") => options.every_peer = true,
                Long("alone") => options.alone = true,
                Long("chart") => options.chart = Some(parser.value()?.into()),
                Short('h') | Long("help") => {
                    println!("{USAGE}\nRows: {}", row_keys().join(", "));
                    std::process::exit(0);
                }
                _ => return Err(argument.unexpected()),
            }
        }
        match options.rows.iter().find(|row| !row_keys().contains(&row.as_str())) {
            Some(row) => {
                Err(format!("there is no row \"{row}\"; the rows are {}", row_keys().join(", "))
                    .into())
            }
            None => Ok(options),
        }
    }

    pub fn check_inputs(&self, inputs: &[Input]) -> Result<(), String> {
        let known: Vec<&str> = inputs
            .iter()
            .map(|input| input.key.as_str())
            .chain(["languages", "linearity"])
            .collect();
        match self.inputs.iter().find(|name| !known.contains(&name.as_str())) {
            Some(name) => {
                Err(format!("there is no input \"{name}\"; the inputs are {}", known.join(", ")))
            }
            None => Ok(()),
        }
    }

    pub fn wants_row(&self, key: &str) -> bool {
        self.rows.is_empty() || self.rows.iter().any(|row| row == key)
    }

    pub fn wants_input(&self, input: &Input) -> bool {
        let in_wanted_set = self.inputs.is_empty()
            || (input.group == Group::Language && self.names_input("languages"));
        self.names_input(&input.key) || (in_wanted_set && !input.is_extra)
    }

    pub fn wants_linearity(&self) -> bool {
        (self.inputs.is_empty() || self.names_input("linearity"))
            && linearity::keys().any(|key| self.wants_row(key))
    }

    fn names_input(&self, key: &str) -> bool {
        self.inputs.iter().any(|name| name == key)
    }
}

fn list(names: &str) -> Vec<String> {
    names.split(',').map(String::from).collect()
}

fn row_keys() -> Vec<&'static str> {
    let only_linearity = linearity::keys().filter(|&key| ROWS.iter().all(|row| row.key != key));
    ROWS.iter().map(|row| row.key).chain(only_linearity).collect()
}
