//! What happens when the engine finds its own state broken.

use core::ffi::{c_char, c_void};
use core::panic::PanicInfo;
use core::sync::atomic::{AtomicPtr, Ordering};
use core::{mem, ptr};

/// Receives the place in the engine's source where it stopped. It should log that, and then reset
/// or exit.
pub type ExplorandumPanicHook = Option<unsafe extern "C" fn(file: *const c_char, line: u32)>;

static HOOK: AtomicPtr<c_void> = AtomicPtr::new(ptr::null_mut());

/// Sets the function that a panic calls, for all threads. Null removes it. A panic means a bug, or
/// that the storage of an island or game was overwritten. If there is no hook, or it returns, the
/// library calls `abort`, or without an operating system executes an undefined instruction.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn explorandum_set_panic_hook(hook: ExplorandumPanicHook) {
    HOOK.store(hook.map_or(ptr::null_mut(), |hook| hook as *mut c_void), Ordering::Release);
}

#[panic_handler]
fn panic(info: &PanicInfo<'_>) -> ! {
    // SAFETY: only `explorandum_set_panic_hook` stores it, from this type.
    let hook: ExplorandumPanicHook = unsafe { mem::transmute(HOOK.load(Ordering::Acquire)) };
    if let Some(hook) = hook {
        let (file, line) = info.location().map_or((c"", 0), |at| (at.file_as_c_str(), at.line()));
        // SAFETY: the header's contract.
        unsafe { hook(file.as_ptr(), line) };
    }
    stop()
}

#[cfg(target_arch = "wasm32")]
use core::arch::wasm32::unreachable as stop;

#[cfg(all(target_os = "none", any(target_arch = "arm", target_arch = "riscv32")))]
fn stop() -> ! {
    // SAFETY: the instruction only raises a fault.
    unsafe {
        #[cfg(target_arch = "arm")]
        core::arch::asm!("udf #0", options(noreturn, nomem, nostack));
        #[cfg(target_arch = "riscv32")]
        core::arch::asm!("unimp", options(noreturn, nomem, nostack));
    }
}

#[cfg(not(any(
    target_arch = "wasm32",
    all(target_os = "none", any(target_arch = "arm", target_arch = "riscv32"))
)))]
fn stop() -> ! {
    // SAFETY: this is the C library's own declaration.
    unsafe extern "C" {
        safe fn abort() -> !;
    }
    abort()
}
