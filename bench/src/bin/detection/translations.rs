//! The translated messages of some Debian packages: text that nothing was trained or tuned on.

use std::collections::BTreeSet;
use std::process::Command;

const CATALOGUES: [&str; 7] =
    ["Linux-PAM", "apt", "bash", "grep", "tar", "gtk20", "gtk20-properties"];

/// The distinct lines with a character beyond ASCII, in an order that mixes the packages.
pub fn lines(language: &str) -> Vec<String> {
    let folder = format!("/usr/share/locale/{}/LC_MESSAGES", language.replace('-', "_"));
    let mut lines = BTreeSet::new();
    for catalogue in CATALOGUES {
        let script = r#"msgunfmt "$0" | msgconv --no-wrap --to-code=UTF-8"#;
        let file = format!("{folder}/{catalogue}.mo");
        let output = Command::new("sh").args(["-c", script, &file]).output().expect("a shell");
        for line in String::from_utf8_lossy(&output.stdout).lines().filter(|line| !line.is_ascii())
        {
            let quoted = line.split_once('"').and_then(|(_, rest)| rest.strip_suffix('"'));
            let message = quoted.unwrap_or_default().replace("\\n", "").replace("\\\"", "\"");
            lines.insert((message.bytes().map(u32::from).sum::<u32>() % 251, message));
        }
    }
    lines.into_iter().map(|(_, line)| line).collect()
}
