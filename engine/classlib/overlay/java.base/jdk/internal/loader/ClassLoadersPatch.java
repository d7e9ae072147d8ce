package jdk.internal.loader;

import jdk.internal.darn.Loader;
import jdk.internal.darn.Vm;

final class ClassLoadersPatch {
    static {
        // The JDK's own loaders, which this would make, read modules and jars from a disk.
    }

    public static ClassLoader platformClassLoader() {
        return Loader.PLATFORM;
    }

    public static ClassLoader appClassLoader() {
        return Loader.APP;
    }

    static BuiltinClassLoader bootLoader() {
        throw Vm.unsupported("the module system's class loaders");
    }
}
