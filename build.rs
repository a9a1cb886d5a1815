fn main() {
    // The library is embedded by a macro, which cannot tell Cargo that a new file matters.
    println!("cargo::rerun-if-changed=patterns");
}
