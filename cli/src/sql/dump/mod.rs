//! Reads a dump as the `mysql` client and the server would: statement by statement, and the rows
//! of an `INSERT` value by value. It holds one statement without its rows, or one value.

mod lexer;
mod literal;
mod reader;
mod rows;
mod session;
mod source;
mod statement;

pub use literal::{Literal, Origin, write_hex, write_quoted};
pub use reader::{Item, Reader};
pub use rows::RowVisitor;
pub use session::Dialect;
pub use source::Fault;
pub use statement::{Kind, Statement};
