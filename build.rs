//! Gives `myrmex.exe` its icon and its version.

fn main() {
    println!("cargo::rerun-if-changed=assets/icon.ico");
    if std::env::var_os("CARGO_CFG_WINDOWS").is_some() {
        let mut resource = winresource::WindowsResource::new();
        resource.set_icon("assets/icon.ico").set("ProductName", "Myrmex").set("FileDescription", "Myrmex");
        if let Err(cause) = resource.compile() {
            println!("cargo::warning=the program gets no icon, as no resource compiler could be run: {cause}");
        }
    }
}
