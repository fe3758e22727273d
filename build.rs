//! With the `header` feature, makes `u8x.h` from `src/ffi` in Cargo's output
//! folder. `U8X_WRITE_HEADER=1` also replaces the committed copy.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    // For the `cc` crate in tests/c.rs, which runs where Cargo does not name the target.
    println!("cargo::rustc-env=U8X_TARGET={}", std::env::var("TARGET").unwrap_or_default());
    #[cfg(feature = "header")]
    header::write().expect("cannot make u8x.h");
}

#[cfg(feature = "header")]
mod header {
    use std::error::Error;
    use std::path::{Path, PathBuf};
    use std::{env, fs};

    pub fn write() -> Result<(), Box<dyn Error>> {
        println!("cargo::rerun-if-changed=src/ffi");
        println!("cargo::rerun-if-changed=src/base/version.rs");
        println!("cargo::rerun-if-env-changed=U8X_WRITE_HEADER");
        let header = render()?;
        fs::write(Path::new(&env::var("OUT_DIR")?).join("u8x.h"), &header)?;
        if env::var_os("U8X_WRITE_HEADER").is_some() {
            println!("cargo::rerun-if-changed=include/u8x.h");
            if fs::read_to_string("include/u8x.h").ok().as_ref() != Some(&header) {
                fs::write("include/u8x.h", &header)?;
            }
        }
        Ok(())
    }

    // cbindgen's own C++ guards carry `//` comments, which C89 refuses.
    fn render() -> Result<String, Box<dyn Error>> {
        let preamble = fs::read_to_string("src/ffi/preamble.h")?;
        let sizes = fs::read_to_string("src/ffi/sizes.h")?;
        let version = env::var("CARGO_PKG_VERSION")?;
        let version_table = fs::read_to_string("src/base/version.rs")?;
        let unicode = version_table.split('"').nth(1).ok_or("no Unicode version in its table")?;
        let declarations = declarations()?;
        Ok(format!(
            r#"{preamble}
/* Generated from src/ffi by: U8X_WRITE_HEADER=1 cargo check --features header */

#ifndef U8X_H
#define U8X_H

#include <stddef.h>
#include <stdint.h>

/* The versions of this header. */
#define U8X_VERSION "{version}"
#define U8X_UNICODE_VERSION "{unicode}"

{sizes}
#ifdef __cplusplus
extern "C" {{
#endif

{declarations}

#ifdef __cplusplus
}}
#endif

#endif
"#
        ))
    }

    fn declarations() -> Result<String, Box<dyn Error>> {
        let config = cbindgen::Config {
            language: cbindgen::Language::C,
            no_includes: true,
            usize_is_size_t: true,
            documentation_style: cbindgen::DocumentationStyle::C,
            ..Default::default()
        };
        let mut text = Vec::new();
        cbindgen::Builder::new()
            .with_config(config)
            .with_src(exported_sources()?.join("mod.rs"))
            .generate()?
            .write(&mut text);
        let items: Vec<_> = String::from_utf8(text)?.trim().split("/*\n").map(tidy).collect();
        Ok(items.concat())
    }

    /// A copy of `src/ffi` as it is with the feature `c-exports`, since cbindgen reads no `cfg_attr`.
    fn exported_sources() -> Result<PathBuf, Box<dyn Error>> {
        let folder = Path::new(&env::var("OUT_DIR")?).join("ffi");
        fs::create_dir_all(&folder)?;
        for entry in fs::read_dir("src/ffi")? {
            let entry = entry?;
            let source = fs::read_to_string(entry.path())?.replace(
                r#"cfg_attr(feature = "c-exports", unsafe(no_mangle))"#,
                "unsafe(no_mangle)",
            );
            fs::write(folder.join(entry.file_name()), source)?;
        }
        Ok(folder)
    }

    /// Restyles a comment, given without its opening, and brackets a negative constant after it.
    fn tidy(item: &str) -> String {
        let Some((comment, declaration)) = item.split_once("\n */\n") else {
            return item.to_owned();
        };
        let declaration = match declaration.split_once(" -") {
            Some((name, number)) if name.starts_with("#define") => {
                format!("{name} (-{})\n\n", number.trim())
            }
            _ => declaration.to_owned(),
        };
        if comment.contains('\n') {
            format!("/*\n *{}\n */\n{declaration}", comment.replace('\n', "\n *"))
        } else {
            format!("/*{comment} */\n{declaration}")
        }
    }
}
