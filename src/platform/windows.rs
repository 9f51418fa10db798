//! What only Windows needs: leaving the console of a double click, and taking bots along when the game is killed.

use std::io::{self, IsTerminal};
use std::process::Command;
use std::ptr::{null, null_mut};

use process_wrap::std::{CommandWrap, CommandWrapper};
use windows_sys::Win32::System::Console::{
    FreeConsole, GetConsoleProcessList, STD_ERROR_HANDLE, STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, SetStdHandle,
};
use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE,
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION, JobObjectExtendedLimitInformation, SetInformationJobObject,
};
use windows_sys::Win32::System::Threading::{CREATE_NO_WINDOW, CREATE_SUSPENDED, GetCurrentProcess};
use windows_sys::Win32::UI::WindowsAndMessaging::{MB_ICONERROR, MessageBoxW};

/// The game is a console program, so that a terminal waits for its commands and shows their output. A double click
/// therefore opens a console of its own. This closes that one, and says whether it did.
pub fn leave_console_of_double_click() -> bool {
    let mut processes = [0; 2];
    // SAFETY: the list has room for as many ids as the call is told.
    let is_alone_on_console = unsafe { GetConsoleProcessList(processes.as_mut_ptr(), 2) } == 1;
    let has_arguments = std::env::args_os().len() > 1;
    if !is_alone_on_console || has_arguments || !io::stdout().is_terminal() || !io::stderr().is_terminal() {
        return false;
    }
    // SAFETY: the calls take no pointer to our memory. The streams are cleared, as their handles could be given to
    // files later.
    unsafe {
        FreeConsole();
        for stream in [STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, STD_ERROR_HANDLE] {
            SetStdHandle(stream, null_mut());
        }
    }
    true
}

/// For when there is no console to print to.
pub fn show_error_in_a_box(text: &str) {
    let wide = |text: &str| Vec::from_iter(text.encode_utf16().chain([0]));
    // SAFETY: both texts end in a zero, and outlive the call.
    unsafe { MessageBoxW(null_mut(), wide(text).as_ptr(), wide("Myrmex").as_ptr(), MB_ICONERROR) };
}

/// Puts the game in a job whose processes Windows ends when its last handle is closed. Only the game holds one, and all
/// that it starts from now on is in that job too.
pub fn end_children_with_the_game() -> io::Result<()> {
    // SAFETY: all zeros is a valid set of limits, and the call is told their true size. The handle is never closed.
    let has_worked = unsafe {
        let job = CreateJobObjectW(null(), null());
        let mut limits: JOBOBJECT_EXTENDED_LIMIT_INFORMATION = std::mem::zeroed();
        limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
        let size = size_of_val(&limits) as u32;
        !job.is_null()
            && SetInformationJobObject(job, JobObjectExtendedLimitInformation, (&raw const limits).cast(), size) != 0
            && AssignProcessToJobObject(job, GetCurrentProcess()) != 0
    };
    if has_worked { Ok(()) } else { Err(io::Error::last_os_error()) }
}

/// Starts a bot with no console window, and so out of reach of Ctrl-C. It must be added after `JobObject`, whose flag
/// it repeats.
#[derive(Debug)]
pub struct NoConsoleWindow;

impl CommandWrapper for NoConsoleWindow {
    fn pre_spawn(&mut self, command: &mut Command, _: &CommandWrap) -> io::Result<()> {
        std::os::windows::process::CommandExt::creation_flags(command, CREATE_SUSPENDED | CREATE_NO_WINDOW);
        Ok(())
    }
}
