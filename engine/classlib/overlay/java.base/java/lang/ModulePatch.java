package java.lang;

import java.lang.module.ModuleDescriptor;
import java.util.HashMap;
import jdk.internal.darn.Vm;

/**
 * The module system, cut down to its effect on a program on the class path: the platform's modules read and use
 * everything, export their API, and open nothing.
 */
final class ModulePatch {
    private static HashMap<String, Module> platformModules;

    private String name;
    private ModuleDescriptor descriptor;

    static synchronized Module named(String name) {
        if (platformModules == null) platformModules = new HashMap<>();
        Module module = platformModules.get(name);
        if (module == null) {
            module = new Module(null);
            ((ModulePatch) (Object) module).name = name;
            platformModules.put(name, module);
        }
        return module;
    }

    public ModuleDescriptor getDescriptor() {
        if (descriptor == null && name != null) {
            descriptor = ModuleDescriptor.newModule(name).build();
        }
        return descriptor;
    }

    public ModuleLayer getLayer() {
        return null;
    }

    public boolean canRead(Module other) {
        return true;
    }

    public boolean canUse(Class<?> service) {
        return true;
    }

    private boolean implIsExportedOrOpen(String packageName, Module other, boolean open) {
        return name == null || other.isNamed() || !open && packageName.startsWith("java");
    }

    private void implAddExportsOrOpens(String packageName, Module other, boolean open, boolean tellVm) {
        if (name != null && !other.isNamed()) throw Vm.unsupported("opening the platform's modules");
    }

    void ensureNativeAccess(Class<?> owner, String method, Class<?> caller, boolean jni) {
        if (caller == null || !caller.getModule().isNamed()) throw Vm.unsupported("native libraries");
    }
}
