//! Reaching the terminal that the program was started from.

/// The Windows zip's `petri.exe` is marked as needing no console, and so is not given its terminal's either.
#[cfg(windows)]
#[allow(unsafe_code, reason = "the standard library cannot attach a console")]
pub fn join_terminal() {
    const PARENT_PROCESS: u32 = u32::MAX;

    // SAFETY: the signature is that of Windows, and the call takes no pointers.
    #[link(name = "kernel32")]
    unsafe extern "system" {
        safe fn AttachConsole(process: u32) -> i32;
    }
    // It fails, and changes nothing, after a double-click or where there is a console already.
    AttachConsole(PARENT_PROCESS);
}

#[cfg(not(windows))]
pub fn join_terminal() {}
