package jdk.internal.darn;

import java.io.InputStream;
import java.net.URL;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;

/** The application and platform class loaders. There is one namespace, so both find every class. */
public final class Loader extends ClassLoader {
    public static final Loader PLATFORM = new Loader("platform", null);
    public static final Loader APP = new Loader("app", PLATFORM);

    private Loader(String name, ClassLoader parent) {
        super(name, parent);
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        Class<?> type = name.startsWith("[") ? null : Vm.findClass(name);
        if (type == null) throw new ClassNotFoundException(name);
        return type;
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        return loadClass(name, false);
    }

    @Override
    public InputStream getResourceAsStream(String name) {
        return Resources.open(name);
    }

    @Override
    public URL getResource(String name) {
        return Resources.find(name);
    }

    @Override
    public Enumeration<URL> getResources(String name) {
        URL url = Resources.find(name);
        return Collections.enumeration(url == null ? List.of() : List.of(url));
    }
}
