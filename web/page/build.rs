fn main() {
    // The examples are compiled in.
    println!("cargo::rerun-if-changed=../../static/examples");
}
