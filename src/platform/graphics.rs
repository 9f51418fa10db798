//! Finds a graphics device. Bevy would try only one, and can't use OpenGL with a window by itself, as it doesn't tell
//! wgpu which display that is on.

use std::sync::Arc;

use bevy::render::renderer::{RenderAdapter, RenderAdapterInfo, RenderInstance, RenderQueue, WgpuWrapper};
use bevy::render::settings::{RenderCreation, WgpuSettings};
use bevy::tasks::block_on;
use wgpu::{Adapter, Backends, DeviceType, Features, Instance, InstanceDescriptor, PowerPreference};
use winit::event_loop::OwnedDisplayHandle;

use crate::basics::error::{Error, Result};

const NO_DRIVER: &str = if cfg!(any(windows, target_os = "macos")) {
    "no working graphics driver for DirectX 12, Vulkan, Metal or OpenGL 3.3 was found"
} else {
    "no working graphics driver for Vulkan or OpenGL 3.3 was found. Install your card's driver or, if it has none, \
     Mesa's software one (Debian and Ubuntu: `apt install mesa-vulkan-drivers libvulkan1`; Fedora: `dnf install \
     mesa-vulkan-drivers`)"
};

/// An adapter, with the instance that found it.
struct Candidate {
    instance: Instance,
    adapter: Adapter,
}

impl Candidate {
    /// Whether the processor does the drawing. Even an old card is faster than that.
    fn is_software(&self) -> bool {
        self.adapter.get_info().device_type == DeviceType::Cpu
    }

    /// Any card is wanted, unless `WGPU_ADAPTER_NAME` asks for one adapter.
    fn is_wanted(&self) -> bool {
        match std::env::var("WGPU_ADAPTER_NAME") {
            Ok(name) => self.adapter.get_info().name.to_lowercase().contains(&name.to_lowercase()),
            Err(_) => !self.is_software(),
        }
    }
}

/// Takes the first adapter that gives a device. `WGPU_BACKEND` and `WGPU_POWER_PREF` have a say.
pub fn find(display: &OwnedDisplayHandle) -> Result<RenderCreation> {
    let mut refusals = String::new();
    let mut last_resorts = Vec::new();
    for backends in [Backends::PRIMARY, Backends::GL] {
        let (wanted, others): (Vec<_>, Vec<_>) =
            candidates(backends, display).into_iter().partition(Candidate::is_wanted);
        if let Some(renderer) = open_first(wanted, &mut refusals) {
            return Ok(renderer);
        }
        last_resorts.extend(others);
    }
    last_resorts.sort_by_key(Candidate::is_software);
    open_first(last_resorts, &mut refusals)
        .ok_or_else(|| Error::failure(format!("{NO_DRIVER}{refusals}. `myrmex --terminal` and `myrmex run` need none")))
}

/// The preferred kind of card comes first.
fn candidates(backends: Backends, display: &OwnedDisplayHandle) -> Vec<Candidate> {
    let settings = WgpuSettings::default();
    let instance = new_instance(backends, display, &settings);
    let mut adapters = block_on(instance.enumerate_adapters(backends));
    adapters.sort_by_key(|adapter| adapter.get_info().device_type != preferred_kind(&settings));
    adapters.into_iter().map(|adapter| Candidate { instance: instance.clone(), adapter }).collect()
}

/// Adds a sentence to `refusals` for each candidate that gives no device.
fn open_first(candidates: Vec<Candidate>, refusals: &mut String) -> Option<RenderCreation> {
    for Candidate { instance, adapter } in candidates {
        match open(&instance, &adapter) {
            Ok(renderer) => return Some(renderer),
            Err(cause) => {
                let info = adapter.get_info();
                *refusals += &format!(". {} gave no device under {}: {cause}", info.name, info.backend);
            }
        }
    }
    None
}

fn new_instance(backends: Backends, display: &OwnedDisplayHandle, settings: &WgpuSettings) -> Instance {
    let mut descriptor = InstanceDescriptor::new_with_display_handle_from_env(Box::new(display.clone()));
    descriptor.backends &= backends;
    descriptor.flags = settings.instance_flags;
    descriptor.backend_options.dx12.shader_compiler = settings.dx12_shader_compiler.clone();
    Instance::new(descriptor)
}

fn preferred_kind(settings: &WgpuSettings) -> DeviceType {
    if settings.power_preference == PowerPreference::LowPower {
        DeviceType::IntegratedGpu
    } else {
        DeviceType::DiscreteGpu
    }
}

fn open(instance: &Instance, adapter: &Adapter) -> std::result::Result<RenderCreation, wgpu::RequestDeviceError> {
    // Buffers that the processor can map are slow on a card with memory of its own.
    let unwanted = Features::all_experimental_mask() | Features::MAPPABLE_PRIMARY_BUFFERS;
    let (device, queue) = block_on(adapter.request_device(&wgpu::DeviceDescriptor {
        required_features: adapter.features() - unwanted,
        required_limits: adapter.limits(),
        ..Default::default()
    }))?;
    Ok(RenderCreation::manual(
        device.into(),
        RenderQueue(Arc::new(WgpuWrapper::new(queue))),
        RenderAdapterInfo(WgpuWrapper::new(adapter.get_info())),
        RenderAdapter(Arc::new(WgpuWrapper::new(adapter.clone()))),
        RenderInstance(Arc::new(WgpuWrapper::new(instance.clone()))),
    ))
}
