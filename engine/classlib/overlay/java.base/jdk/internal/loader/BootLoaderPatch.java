package jdk.internal.loader;

import java.io.InputStream;
import java.net.URL;
import java.util.Collections;
import java.util.Enumeration;
import jdk.internal.access.SharedSecrets;
import jdk.internal.darn.Loader;
import jdk.internal.darn.Resources;
import jdk.internal.module.ServicesCatalog;

final class BootLoaderPatch {
    private static void setBootLoaderUnnamedModule0(Module module) {}

    /** The VM has the platform's natives built in. */
    public static void loadLibrary(String name) {}

    public static boolean hasClassPath() {
        return false;
    }

    public static ServicesCatalog getServicesCatalog() {
        return ServicesCatalog.create();
    }

    public static URL findResource(String name) {
        return Resources.find(name);
    }

    public static URL findResource(String module, String name) {
        return Resources.find(name);
    }

    public static InputStream findResourceAsStream(String module, String name) {
        return Resources.open(name);
    }

    public static Enumeration<URL> findResources(String name) {
        return Collections.emptyEnumeration();
    }

    public static Package definePackage(Class<?> type) {
        return SharedSecrets.getJavaLangAccess()
                .definePackage(Loader.PLATFORM, type.getPackageName(), type.getModule());
    }

    public static Package getDefinedPackage(String name) {
        return Loader.PLATFORM.getDefinedPackage(name);
    }
}
