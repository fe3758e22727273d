//! Compiles the calls into ICU4C and, where pkg-config finds it, simdutf.

fn main() {
    println!("cargo::rerun-if-changed=src/peers");
    println!("cargo::rustc-check-cfg=cfg(simdutf)");

    let mut build = cc::Build::new();
    build.cpp(true).std("c++17").warnings_into_errors(true);
    build.file("src/peers/icu.cpp");
    build.file("src/peers/icu_words.cpp");
    build.file("src/peers/icu_collate.cpp");
    let mut packages = vec!["icu-i18n", "icu-uc"];
    if pkg_config::Config::new().cargo_metadata(false).probe("simdutf").is_ok() {
        println!("cargo::rustc-cfg=simdutf");
        build.file("src/peers/simdutf.cpp");
        packages.push("simdutf");
    }
    for package in packages {
        let library = pkg_config::Config::new()
            .print_system_cflags(false)
            .probe(package)
            .unwrap_or_else(|error| panic!("{package} is needed; bench/run installs it: {error}"));
        build.includes(&library.include_paths);
        for directory in &library.link_paths {
            println!("cargo::rustc-link-arg=-Wl,-rpath,{}", directory.display());
        }
    }
    build.compile("peers");
}
