//! The tables that a dump defines.

mod catalog;
mod column;
mod column_type;
mod key;
mod table;

pub use catalog::Catalog;
pub use column::{Column, ColumnSyntax, Encoding};
pub use column_type::ColumnType;
pub use key::{Key, KeyKind};
pub use table::{SETTLED_MARK, Table, TableSyntax};
