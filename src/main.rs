#[cfg(not(target_arch = "wasm32"))]
fn main() -> std::process::ExitCode {
    petri::platform::join_terminal();
    petri::cli::main()
}

#[cfg(target_arch = "wasm32")]
fn main() {
    use petri::ui::{App, Launch};

    petri::platform::show_in_page(|ctx, store| {
        let launch = Launch { store, source: None, threads: 1, memory_megabytes: None, has_system_dialogs: true };
        Box::new(App::new(ctx, launch))
    });
}
