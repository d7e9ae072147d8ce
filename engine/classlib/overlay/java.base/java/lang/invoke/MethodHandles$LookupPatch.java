package java.lang.invoke;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;

final class MethodHandles$LookupPatch {
    public VarHandle findVarHandle(Class<?> holder, String name, Class<?> type) throws ReflectiveOperationException {
        return VarHandlePatch.ofField(holder, field(holder, name, type, false));
    }

    public VarHandle findStaticVarHandle(Class<?> holder, String name, Class<?> type) throws ReflectiveOperationException {
        return VarHandlePatch.ofField(holder, field(holder, name, type, true));
    }

    public VarHandle unreflectVarHandle(Field field) {
        return VarHandlePatch.ofField(field.getDeclaringClass(), field);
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
