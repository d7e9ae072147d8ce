package java.lang.reflect;

import java.util.Objects;
import jdk.internal.darn.Calls;
import jdk.internal.darn.ProxyClass;
import jdk.internal.darn.Vm;
import jdk.internal.vm.annotation.Hidden;

/** The VM writes proxy classes itself, so the JDK's bytecode generator and dynamic modules are never loaded. */
final class ProxyPatch {
    InvocationHandler h;
    private ProxyClass proxyClass;

    static {
        // The JDK's caches are not needed.
    }

    public static Object newProxyInstance(ClassLoader loader, Class<?>[] interfaces, InvocationHandler handler) {
        Objects.requireNonNull(handler);
        ProxyClass proxyClass = ProxyClass.implementing(interfaces);
        ProxyPatch proxy = (ProxyPatch) Vm.allocate(proxyClass.type());
        proxy.h = handler;
        proxy.proxyClass = proxyClass;
        return proxy;
    }

    public static Class<?> getProxyClass(ClassLoader loader, Class<?>... interfaces) {
        return ProxyClass.implementing(interfaces).type();
    }

    public static boolean isProxyClass(Class<?> type) {
        return Proxy.class.isAssignableFrom(type) && ProxyClass.of(type) != null;
    }

    @Hidden
    static Object dispatch(ProxyPatch proxy, int index, Object[] arguments) throws Throwable {
        if (proxy.proxyClass == null) proxy.proxyClass = ProxyClass.of(proxy.getClass());
        Method method = proxy.proxyClass.method(index);
        try {
            return proxy.h.invoke(proxy, method, arguments.length == 0 ? null : arguments);
        } catch (RuntimeException | Error e) {
            throw e;
        } catch (Throwable e) {
            for (Class<?> declared : method.getExceptionTypes()) {
                if (declared.isInstance(e)) throw e;
            }
            throw new UndeclaredThrowableException(e);
        }
    }

    static Object invokeDefault(Object proxy, Method method, Object[] arguments, Class<?> caller) throws Throwable {
        if (!isProxyClass(proxy.getClass())) throw new IllegalArgumentException("'proxy' is not a proxy instance");
        if (!method.isDefault() || !method.getDeclaringClass().isInstance(proxy)) {
            throw new IllegalArgumentException("\"" + method + "\" is not a default method");
        }
        Object[] converted = Calls.convert(arguments, method.getParameterTypes());
        int slot = ((MethodPatch) (Object) method).slot;
        return Calls.invoke(method.getDeclaringClass(), slot, false, method.getReturnType(), proxy, converted);
    }
}
