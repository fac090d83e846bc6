/* A Vulkan layer, which sees each present however the program found the function. The loader is
 * told of it by vulkan_layer.json, and finds this library already loaded. */
#include "capture/preload/x11/x11.h"

#include <string.h>
#include <vulkan/vk_layer.h>

#define DEVICE_LIMIT 64

/* The next layer's functions for one device. */
typedef struct Device {
    void *key; /* NULL for a free slot. */
    PFN_vkGetDeviceProcAddr find;
    PFN_vkDestroyDevice destroy;
    PFN_vkQueueSubmit submit;
    PFN_vkQueueSubmit2 submit2;
    PFN_vkQueueWaitIdle wait;
    PFN_vkQueuePresentKHR present;
    bool may_block; /* See finish. */
} Device;

static struct {
    PFN_vkGetInstanceProcAddr find;
    VkInstance instance; /* The newest. */
    Device devices[DEVICE_LIMIT];
} self;

/* A device and its queues start with the same pointer, which the loader has put there. */
static void *key_of(const void *handle)
{
    return *(void *const *)handle;
}

static Device *device_with(const void *key)
{
    for (size_t i = 0; i < DEVICE_LIMIT; i++) {
        if (self.devices[i].key == key) return &self.devices[i];
    }
    gn_link_refuse("has more than 64 Vulkan devices");
}

static const void *find_in_chain(const void *chain, VkStructureType type)
{
    const VkBaseInStructure *item = chain;
    while (item && item->sType != type) item = item->pNext;
    return item;
}

/* Both kinds of the loader's structures start like this one. */
static void *find_next_layer(const void *chain, VkStructureType type)
{
    const VkLayerDeviceCreateInfo *item = find_in_chain(chain, type);
    while (item && item->function != VK_LAYER_LINK_INFO) item = find_in_chain(item->pNext, type);
    return (void *)item;
}

static VkResult create_instance(const VkInstanceCreateInfo *info,
                                const VkAllocationCallbacks *allocator, VkInstance *out)
{
    VkLayerInstanceCreateInfo *chain =
        find_next_layer(info->pNext, VK_STRUCTURE_TYPE_LOADER_INSTANCE_CREATE_INFO);
    self.find = chain->u.pLayerInfo->pfnNextGetInstanceProcAddr;
    chain->u.pLayerInfo = chain->u.pLayerInfo->pNext;
    VkResult result =
        ((PFN_vkCreateInstance)self.find(NULL, "vkCreateInstance"))(info, allocator, out);
    if (result == VK_SUCCESS) self.instance = *out;
    return result;
}

/* The driver tells its version only to an instance of Vulkan 1.1, which the program's may not be.
 */
static void report_version(void)
{
    static bool said;
    if (said) return;
    said = true;
    VkInstance programs = self.instance, instance;
    VkApplicationInfo application = {VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                     .apiVersion = VK_API_VERSION_1_1};
    VkInstanceCreateInfo info = {VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                 .pApplicationInfo = &application};
    if (REAL(vkCreateInstance)(&info, NULL, &instance) != VK_SUCCESS) return;
    VkPhysicalDevice device;
    uint32_t count = 1;
    VkPhysicalDeviceDriverProperties driver = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DRIVER_PROPERTIES};
    VkPhysicalDeviceProperties2 properties = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2,
                                              .pNext = &driver};
    if (REAL(vkEnumeratePhysicalDevices)(instance, &count, &device) >= 0 && count > 0)
        REAL(vkGetPhysicalDeviceProperties2)(device, &properties);
    REAL(vkDestroyInstance)(instance, NULL);
    self.instance = programs;
    gn_versions_report_mesa(driver.driverInfo);
}

static VkResult create_device(VkPhysicalDevice physical, const VkDeviceCreateInfo *info,
                              const VkAllocationCallbacks *allocator, VkDevice *out)
{
    VkLayerDeviceCreateInfo *chain =
        find_next_layer(info->pNext, VK_STRUCTURE_TYPE_LOADER_DEVICE_CREATE_INFO);
    PFN_vkGetDeviceProcAddr find = chain->u.pLayerInfo->pfnNextGetDeviceProcAddr;
    PFN_vkCreateDevice create = (PFN_vkCreateDevice)chain->u.pLayerInfo->pfnNextGetInstanceProcAddr(
        self.instance, "vkCreateDevice");
    chain->u.pLayerInfo = chain->u.pLayerInfo->pNext;
    VkResult result = create(physical, info, allocator, out);
    if (result != VK_SUCCESS) return result;
#define NEXT(name) ((PFN_##name)find(*out, #name))
    *device_with(NULL) =
        (Device){key_of(*out),
                 find,
                 NEXT(vkDestroyDevice),
                 NEXT(vkQueueSubmit),
                 NEXT(vkQueueSubmit2) ? NEXT(vkQueueSubmit2) : NEXT(vkQueueSubmit2KHR),
                 NEXT(vkQueueWaitIdle),
                 NEXT(vkQueuePresentKHR),
                 false};
#undef NEXT
    return result;
}

static void destroy_device(VkDevice handle, const VkAllocationCallbacks *allocator)
{
    Device *device = device_with(key_of(handle));
    device->destroy(handle, allocator);
    device->key = NULL;
}

/* The driver works on a thread of its own. Finishing each submission at once keeps a fence that is
 * polled from showing how quick that was. But work that waits on a timeline may be waiting for the
 * program, and so may all that is queued behind it, so from then on the driver is left to run. */
static VkResult finish(Device *device, VkQueue queue, VkResult submitted)
{
    return submitted == VK_SUCCESS && !device->may_block ? device->wait(queue) : submitted;
}

static VkResult submit(VkQueue queue, uint32_t count, const VkSubmitInfo *batches, VkFence fence)
{
    Device *device = device_with(key_of(queue));
    for (uint32_t i = 0; i < count; i++) {
        const VkTimelineSemaphoreSubmitInfo *timeline =
            find_in_chain(batches[i].pNext, VK_STRUCTURE_TYPE_TIMELINE_SEMAPHORE_SUBMIT_INFO);
        device->may_block |= timeline && timeline->waitSemaphoreValueCount > 0;
    }
    return finish(device, queue, device->submit(queue, count, batches, fence));
}

static VkResult submit2(VkQueue queue, uint32_t count, const VkSubmitInfo2 *batches, VkFence fence)
{
    Device *device = device_with(key_of(queue));
    for (uint32_t i = 0; i < count; i++) {
        for (uint32_t j = 0; j < batches[i].waitSemaphoreInfoCount; j++)
            device->may_block |= batches[i].pWaitSemaphoreInfos[j].value != 0;
    }
    return finish(device, queue, device->submit2(queue, count, batches, fence));
}

static VkResult present(VkQueue queue, const VkPresentInfoKHR *info)
{
    VkResult result = device_with(key_of(queue))->present(queue, info);
    if (result < 0) return result;
    report_version();
    gn_frames_swapped();
    return result;
}

static PFN_vkVoidFunction find_for_device(VkDevice handle, const char *name)
{
    static const struct {
        const char *name;
        PFN_vkVoidFunction function;
    } ours[] = {{"vkGetDeviceProcAddr", (PFN_vkVoidFunction)find_for_device},
                {"vkDestroyDevice", (PFN_vkVoidFunction)destroy_device},
                {"vkQueueSubmit", (PFN_vkVoidFunction)submit},
                {"vkQueueSubmit2", (PFN_vkVoidFunction)submit2},
                {"vkQueueSubmit2KHR", (PFN_vkVoidFunction)submit2},
                {"vkQueuePresentKHR", (PFN_vkVoidFunction)present}};
    PFN_vkVoidFunction next = device_with(key_of(handle))->find(handle, name);
    for (size_t i = 0; next && i < GN_COUNT(ours); i++) {
        if (strcmp(name, ours[i].name) == 0) return ours[i].function;
    }
    return next;
}

static PFN_vkVoidFunction find_for_instance(VkInstance instance, const char *name)
{
    if (strcmp(name, "vkGetInstanceProcAddr") == 0) return (PFN_vkVoidFunction)find_for_instance;
    if (strcmp(name, "vkCreateInstance") == 0) return (PFN_vkVoidFunction)create_instance;
    if (strcmp(name, "vkCreateDevice") == 0) return (PFN_vkVoidFunction)create_device;
    return instance ? self.find(instance, name) : NULL;
}

VkResult gn_vulkan_negotiate(VkNegotiateLayerInterface *interface);
VkResult gn_vulkan_negotiate(VkNegotiateLayerInterface *interface)
{
    interface->loaderLayerInterfaceVersion = 2;
    interface->pfnGetInstanceProcAddr = find_for_instance;
    interface->pfnGetDeviceProcAddr = find_for_device;
    interface->pfnGetPhysicalDeviceProcAddr = NULL;
    return VK_SUCCESS;
}
