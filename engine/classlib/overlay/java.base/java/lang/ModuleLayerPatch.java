package java.lang;

import jdk.internal.darn.Vm;
import jdk.internal.reflect.Reflection;

final class ModuleLayerPatch {
    /** The platform's own code takes null to mean that there is no module system yet. */
    public static ModuleLayer boot() {
        if (Reflection.getCallerClass().getModule().isNamed()) return null;
        throw Vm.unsupported("module layers");
    }
}
