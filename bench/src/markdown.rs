//! The pieces of a Markdown table.

/// Prints a table's heading: columns of text, then columns of figures.
pub fn print_heading(text_columns: &[&str], figure_columns: impl Iterator<Item = String>) {
    let titles: Vec<String> =
        text_columns.iter().map(|&title| title.into()).chain(figure_columns).collect();
    let rules = (0..titles.len())
        .map(|column| if column < text_columns.len() { "---" } else { "--:" }.into());
    print_row(titles.clone());
    print_row(rules);
}

pub fn print_row(cells: impl IntoIterator<Item = String>) {
    println!("| {} |", cells.into_iter().collect::<Vec<_>>().join(" | "));
}

/// Two or three significant digits, which is all that a timing has.
pub fn figure(value: f64) -> String {
    let decimals = match value {
        100.0.. => 0,
        10.0.. => 1,
        0.1.. => 2,
        _ => 3,
    };
    format!("{value:.decimals$}")
}

pub fn marked(text: String, is_miss: bool) -> String {
    if is_miss { format!("**{text} miss**") } else { text }
}
