package java.lang.invoke;

import static java.lang.invoke.MethodType.methodType;

import java.lang.reflect.Constructor;
import java.lang.reflect.ConstructorPatch;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.MethodPatch;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import jdk.internal.darn.Calls;
import jdk.internal.darn.Vm;

/** Finds members by reflection. Access is not checked. */
final class MethodHandles$LookupPatch {
    public VarHandle findVarHandle(Class<?> holder, String name, Class<?> type) throws ReflectiveOperationException {
        return VarHandlePatch.ofField(holder, field(holder, name, type, false));
    }

    public VarHandle findStaticVarHandle(Class<?> holder, String name, Class<?> type)
            throws ReflectiveOperationException {
        return VarHandlePatch.ofField(holder, field(holder, name, type, true));
    }

    public VarHandle unreflectVarHandle(Field field) {
        return VarHandlePatch.ofField(field.getDeclaringClass(), field);
    }

    public MethodHandle findGetter(Class<?> holder, String name, Class<?> type) throws ReflectiveOperationException {
        return unreflectGetter(field(holder, name, type, false));
    }

    public MethodHandle findSetter(Class<?> holder, String name, Class<?> type) throws ReflectiveOperationException {
        return unreflectSetter(field(holder, name, type, false));
    }

    public MethodHandle findStaticGetter(Class<?> holder, String name, Class<?> type)
            throws ReflectiveOperationException {
        return unreflectGetter(field(holder, name, type, true));
    }

    public MethodHandle findStaticSetter(Class<?> holder, String name, Class<?> type)
            throws ReflectiveOperationException {
        return unreflectSetter(field(holder, name, type, true));
    }

    public MethodHandle unreflectGetter(Field field) {
        VarHandle variable = unreflectVarHandle(field);
        MethodType type = methodType(field.getType(), variable.coordinateTypes());
        return MethodHandlePatch.of(type, a -> a.length == 0 ? variable.get() : variable.get(a[0]));
    }

    public MethodHandle unreflectSetter(Field field) throws IllegalAccessException {
        if (Modifier.isFinal(field.getModifiers())) {
            throw new IllegalAccessException("final field has no write access: " + field);
        }
        VarHandle variable = unreflectVarHandle(field);
        MethodType type = methodType(void.class, variable.coordinateTypes()).appendParameterTypes(field.getType());
        return MethodHandlePatch.of(type, a -> {
            variable.set(a[0], a[a.length - 1]);
            return null;
        });
    }

    public MethodHandle findStatic(Class<?> holder, String name, MethodType type) throws ReflectiveOperationException {
        return handle(holder, method(holder, name, type, true), false);
    }

    public MethodHandle findVirtual(Class<?> holder, String name, MethodType type) throws ReflectiveOperationException {
        return handle(holder, method(holder, name, type, false), true);
    }

    public MethodHandle findSpecial(Class<?> holder, String name, MethodType type, Class<?> caller)
            throws ReflectiveOperationException {
        return handle(caller, method(holder, name, type, false), false);
    }

    public MethodHandle unreflect(Method method) {
        return handle(method.getDeclaringClass(), method, true);
    }

    public MethodHandle unreflectSpecial(Method method, Class<?> caller) {
        return handle(caller, method, false);
    }

    public MethodHandle findConstructor(Class<?> holder, MethodType type) throws ReflectiveOperationException {
        return unreflectConstructor(holder.getDeclaredConstructor(type.parameterArray()));
    }

    public MethodHandle unreflectConstructor(Constructor<?> constructor) {
        Class<?> type = constructor.getDeclaringClass();
        MethodHandle handle = MethodHandlePatch.of(methodType(type, constructor.getParameterTypes()), arguments -> {
            Object instance = MethodHandleStatics.UNSAFE.allocateInstance(type);
            Vm.invokeVoid(type, ((ConstructorPatch) (Object) constructor).slot, false, instance, arguments);
            return instance;
        });
        return handle.withVarargs(constructor.isVarArgs());
    }

    private static MethodHandle handle(Class<?> receiver, Method method, boolean virtual) {
        MethodType type = methodType(method.getReturnType(), method.getParameterTypes());
        boolean isStatic = Modifier.isStatic(method.getModifiers());
        MethodHandle handle = MethodHandlePatch.of(
                isStatic ? type : type.insertParameterTypes(0, receiver),
                a -> Calls.invoke(
                        method.getDeclaringClass(),
                        ((MethodPatch) (Object) method).slot,
                        virtual,
                        type.returnType(),
                        isStatic ? null : a[0],
                        isStatic ? a : Arrays.copyOfRange(a, 1, a.length)));
        return handle.withVarargs(method.isVarArgs());
    }

    private static Method method(Class<?> holder, String name, MethodType type, boolean isStatic)
            throws ReflectiveOperationException {
        Method method = null;
        for (Class<?> declarer = holder; method == null && declarer != null; declarer = declarer.getSuperclass()) {
            method = matching(declarer.getDeclaredMethods(), name, type);
        }
        if (method == null) method = matching(holder.getMethods(), name, type);
        if (method == null) method = matching(Object.class.getMethods(), name, type);
        if (method == null) throw new NoSuchMethodException("no such method: " + holder.getName() + "." + name + type);
        if (Modifier.isStatic(method.getModifiers()) == isStatic) return method;
        throw new IllegalAccessException((isStatic ? "not a static method: " : "a static method: ") + method);
    }

    private static Method matching(Method[] methods, String name, MethodType type) {
        for (Method method : methods) {
            if (method.getName().equals(name)
                    && methodType(method.getReturnType(), method.getParameterTypes()) == type) {
                return method;
            }
        }
        return null;
    }

    private static Field field(Class<?> holder, String name, Class<?> type, boolean isStatic)
            throws ReflectiveOperationException {
        for (Class<?> declarer = holder; declarer != null; declarer = declarer.getSuperclass()) {
            for (Field field : declarer.getDeclaredFields()) {
                if (!field.getName().equals(name) || field.getType() != type) continue;
                if (Modifier.isStatic(field.getModifiers()) == isStatic) return field;
                throw new IllegalAccessException((isStatic ? "not a static field: " : "a static field: ") + field);
            }
        }
        throw new NoSuchFieldException("no such field: " + holder.getName() + "." + name + "/" + type.getName());
    }
}
