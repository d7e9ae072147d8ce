package java.lang;

import java.security.ProtectionDomain;
import java.util.Arrays;
import jdk.internal.darn.Vm;

/** All loaders share one namespace. */
final class ClassLoaderPatch {
    static Class<?> defineClass1(
            ClassLoader loader,
            String name,
            byte[] bytes,
            int offset,
            int length,
            ProtectionDomain domain,
            String source) {
        return Vm.defineClass(Arrays.copyOfRange(bytes, offset, offset + length));
    }

    private static Class<?> findBootstrapClass(String name) {
        Class<?> type = Vm.findClass(name);
        return type != null && type.getClassLoader0() == null ? type : null;
    }

    private Class<?> findLoadedClass0(String name) {
        return Vm.findClass(name);
    }

    private static AssertionStatusDirectives retrieveDirectives() {
        AssertionStatusDirectives directives = new AssertionStatusDirectives();
        directives.classes = directives.packages = new String[0];
        directives.classEnabled = directives.packageEnabled = new boolean[0];
        directives.deflt = true;
        return directives;
    }
}
