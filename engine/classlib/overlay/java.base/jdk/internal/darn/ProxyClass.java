package jdk.internal.darn;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;

/** A class of proxies, and the methods that its handlers are told of. */
public final class ProxyClass {
    private static final HashMap<List<Class<?>>, ProxyClass> BY_INTERFACES = new HashMap<>();
    private static final HashMap<Class<?>, ProxyClass> BY_TYPE = new HashMap<>();

    private final List<Method> methods = new ArrayList<>();
    private final Class<?> type;

    private ProxyClass(Class<?>[] interfaces) {
        List<String> names = new ArrayList<>();
        List<String> descriptors = new ArrayList<>();
        HashMap<String, Method> seen = new HashMap<>();
        String packageName = "jdk.proxy1";
        for (int i = -1; i < interfaces.length; i++) {
            Class<?> source = i < 0 ? Object.class : interfaces[i];
            if (i >= 0 && !source.isInterface()) {
                throw new IllegalArgumentException(source.getName() + " is not an interface");
            }
            if (!Modifier.isPublic(source.getModifiers())) packageName = source.getPackageName();
            for (Method method : source.getMethods()) {
                if ((method.getModifiers() & (Modifier.STATIC | Modifier.FINAL)) != 0) continue;
                String descriptor = Calls.descriptor(method.getReturnType(), method.getParameterTypes());
                if (seen.putIfAbsent(method.getName() + descriptor, method) != null) continue;
                methods.add(method);
                names.add(method.getName());
                descriptors.add(descriptor);
            }
        }
        String name = (packageName.isEmpty() ? "" : packageName + ".") + "$Proxy" + BY_TYPE.size();
        type = Vm.defineProxy(name, interfaces, names.toArray(new String[0]), descriptors.toArray(new String[0]));
    }

    public static synchronized ProxyClass implementing(Class<?>[] interfaces) {
        List<Class<?>> key = List.of(interfaces);
        ProxyClass proxyClass = BY_INTERFACES.get(key);
        if (proxyClass == null) {
            proxyClass = new ProxyClass(key.toArray(new Class<?>[0]));
            BY_INTERFACES.put(key, proxyClass);
            BY_TYPE.put(proxyClass.type, proxyClass);
        }
        return proxyClass;
    }

    /** Null if the type is not a proxy class. */
    public static synchronized ProxyClass of(Class<?> type) {
        return BY_TYPE.get(type);
    }

    public Class<?> type() {
        return type;
    }

    public Method method(int index) {
        return methods.get(index);
    }
}
