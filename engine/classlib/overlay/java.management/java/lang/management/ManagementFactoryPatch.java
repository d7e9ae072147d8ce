package java.lang.management;

import jdk.internal.darn.Vm;

/** Programs that name these types compile, and run until they ask for a bean. */
final class ManagementFactoryPatch {
    static {
        Vm.unsupported("java.lang.management");
    }
}
