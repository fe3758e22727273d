//! Makes a statement declare `utf8mb4` wherever it names a charset or a collation.

use u8x::column::ServerCharset;

use super::collation::{DEFAULT, successor};
use super::dump::Kind;
use super::editor::Editor;
use super::schema::{Column, ColumnSyntax, Encoding, SETTLED_MARK, Table, TableSyntax};

/// Turns the definition of `old` into that of `new`.
pub fn redefine(editor: &mut Editor, syntax: &TableSyntax, old: &Table, new: &Table) {
    for ((places, before), after) in syntax.columns.iter().zip(&old.columns).zip(&new.columns) {
        redefine_column(editor, places, (before, after), &new.encoding);
    }
    for (key, places) in &syntax.keys {
        let parts = old.keys[*key].parts.iter().zip(&new.keys[*key].parts).zip(places);
        for ((before, after), place) in parts.filter(|((before, after), _)| before != after) {
            let prefix = after.prefix.unwrap_or_default();
            match before.prefix {
                Some(_) => editor.replace(place.start + 2..place.start + 3, prefix.to_string()),
                None => editor.insert_after(place.start, &format!("({prefix})")),
            }
        }
    }
    let Some((open, close)) = syntax.brackets else { return };
    if new.is_settled && !old.is_settled {
        editor.insert_before(open, &format!("{SETTLED_MARK} "));
    }
    let mut set = |place: Option<usize>, name: &str, value: &str| match place {
        Some(at) => editor.replace(at..at + 1, value),
        None => editor.insert_after(close, &format!(" {name}={value}")),
    };
    if new.engine != old.engine {
        set(syntax.engine, "ENGINE", "InnoDB");
    }
    if new.row_format != old.row_format {
        set(syntax.row_format, "ROW_FORMAT", "DYNAMIC");
    }
    let options = format!(
        "DEFAULT CHARSET=utf8mb4 COLLATE={}",
        new.encoding.collation.as_deref().unwrap_or(DEFAULT)
    );
    match &syntax.clauses[..] {
        clauses if new.encoding == old.encoding => {
            clauses.iter().for_each(|it| editor.keep(it.clone()))
        }
        [] => editor.insert_after(syntax.engine.unwrap_or(close), &format!(" {options}")),
        [first, others @ ..] => {
            editor.replace(first.clone(), options);
            others.iter().for_each(|clause| editor.remove(clause.clone()));
        }
    }
}

fn redefine_column(
    editor: &mut Editor,
    places: &ColumnSyntax,
    (old, new): (&Column, &Column),
    table: &Encoding,
) {
    if new.kind != old.kind {
        editor.replace(places.kind.clone(), new.kind.to_string());
        // MySQL takes a default for TEXT only as an expression.
        let default = places.default.filter(|_| new.kind.is_large() && !old.kind.is_large());
        if let Some((at, (_, end))) =
            default.and_then(|at| Some((at, editor.statement.literal(at)?)))
        {
            editor.insert_before(at, "(");
            editor.insert_after(end - 1, ")");
        }
    }
    let needs_clause = new.kind.is_text() && (!old.inherits_encoding || new.encoding != *table);
    if needs_clause && new.encoding == old.encoding && !old.inherits_encoding {
        return places.clauses.iter().for_each(|clause| editor.keep(clause.clone()));
    }
    places.clauses.iter().for_each(|clause| editor.remove(clause.clone()));
    if needs_clause {
        editor.insert_after(places.kind.end - 1, &format!(" {}", new.encoding));
    }
}

/// Renames the charsets and collations in all that [`redefine`] has not dealt with: settings,
/// databases, parameters, variables and expressions. `chosen` is the user's collation.
pub fn rename_charsets(editor: &mut Editor, chosen: Option<&str>) {
    let statement = editor.statement;
    let is_setting = statement.is(0, "SET");
    let is_database =
        statement.is_any(0, &["CREATE", "ALTER"]) && statement.is_any(1, &["DATABASE", "SCHEMA"]);
    let mut has_charset = false;
    // For each open bracket, where the name before it is.
    let mut brackets = Vec::new();
    for at in statement.body() {
        match statement.raw(at) {
            b"(" => brackets.push(at.saturating_sub(1)),
            b")" => drop(brackets.pop()),
            _ => {}
        }
        if statement.kind(at) != Some(Kind::Word) {
            continue;
        }
        let word = statement.lowercase(at);
        let word = word.trim_start_matches("@@");
        let is_variable = word.starts_with("character_set_") || word.starts_with("collation_");
        let is_inside = |names| brackets.last().is_some_and(|&name| statement.is_any(name, names));
        let name_at = match word {
            // There the charset says what the numbers mean.
            "using" if is_inside(&["CHAR"]) => continue,
            "names" if at > 0 && statement.is(at - 1, "SET") => at + 1,
            "character" | "char" if statement.is(at + 1, "SET") => at + 2,
            "charset" | "collate" | "using" => at + 1,
            _ if is_variable && statement.is(at + 1, "=") => at + 2,
            _ => continue,
        };
        // In a routine, `charset = 'latin1'` compares a column.
        let has_equals = statement.is(name_at, "=")
            && (is_database || statement.kind(name_at + 1) == Some(Kind::Word));
        let name_at = name_at + usize::from(has_equals);
        let name = statement.lowercase(name_at);
        let Some(charset) = Encoding::charset_named(&name).filter(|_| !editor.is_replaced(name_at))
        else {
            continue;
        };
        has_charset = true;
        let is_for_client = is_variable || word == "names" || at > 0 && statement.is(at - 1, "SET");
        let is_binary = charset == ServerCharset::BINARY;
        if word.starts_with("collat") {
            let old = if is_binary && is_for_client {
                Encoding::default()
            } else {
                Encoding { charset: Some(charset), collation: Some(name) }
            };
            let new = successor(&old, chosen);
            if let Some(collation) = new.collation.clone().filter(|_| new != old) {
                editor.replace(name_at..name_at + 1, collation);
            }
        } else if charset != ServerCharset::UTF8MB4
            && (!is_binary || is_for_client)
            && !name.contains('_')
        {
            editor.replace(name_at..name_at + 1, "utf8mb4");
            // Text in the server's default collation could not be compared with the columns.
            let is_in_cast = is_inside(&["CAST", "CONVERT"]) && statement.is(name_at + 1, ")");
            let end = name_at + usize::from(is_in_cast);
            let is_collated = statement.is_any(end + 1, &["COLLATE", "DEFAULT COLLATE", "BINARY"]);
            if !is_for_client && !is_collated && (!is_setting || is_in_cast) {
                editor.insert_after(end, &format!(" COLLATE {}", chosen.unwrap_or(DEFAULT)));
            }
        }
    }
    if is_database && statement.is(0, "CREATE") && !has_charset {
        let clause =
            format!(" DEFAULT CHARACTER SET utf8mb4 COLLATE {}", chosen.unwrap_or(DEFAULT));
        editor.insert_after(statement.after(2, &["IF NOT EXISTS"]), &clause);
    }
}
