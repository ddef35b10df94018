//! Whether anyone can see the window.

use winit::window::Window;

#[derive(Default)]
pub(super) struct Visibility {
    pub occluded: bool,
    /// winit does not say when X11 unmaps a window, as it does on another workspace. So ask X11.
    #[cfg(target_os = "linux")]
    x11: Option<(x11rb::rust_connection::RustConnection, u32)>,
}

impl Visibility {
    #[cfg(target_os = "linux")]
    pub fn new(window: &Window) -> Self {
        use winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};
        let x11 = || match window.window_handle().ok()?.as_raw() {
            RawWindowHandle::Xlib(handle) => Some((
                x11rb::rust_connection::RustConnection::connect(None).ok()?.0,
                handle.window as u32,
            )),
            _ => None,
        };
        Self { occluded: false, x11: x11() }
    }

    #[cfg(not(target_os = "linux"))]
    pub fn new(_: &Window) -> Self {
        Self::default()
    }

    pub fn is_hidden(&self, window: &Window) -> bool {
        #[cfg(target_os = "linux")]
        if let Some((connection, id)) = &self.x11 {
            use x11rb::protocol::xproto::{ConnectionExt, MapState};
            let attributes =
                connection.get_window_attributes(*id).ok().and_then(|asked| asked.reply().ok());
            if attributes.is_some_and(|attributes| attributes.map_state != MapState::VIEWABLE) {
                return true;
            }
        }
        self.occluded || window.is_minimized() == Some(true)
    }
}
