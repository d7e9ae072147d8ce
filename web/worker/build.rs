fn main() {
    // The compiler recurses as deeply as a program nests, and wasm's default stack of 1 MB is too small for its limit.
    if std::env::var("CARGO_CFG_TARGET_ARCH").is_ok_and(|architecture| architecture == "wasm32") {
        println!("cargo::rustc-link-arg=-zstack-size={}", 16 << 20);
        // Compiled Java joins the table of functions.
        println!("cargo::rustc-link-arg=--growable-table");
    }
}
