import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.VarHandle;
import java.lang.invoke.WrongMethodTypeException;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;

/** Variable handles and method handles. */
public class Handles {
    static long total = 40;
    byte small = -2;
    String name = "old";

    static int subtract(int a, int b) {
        return a - b;
    }

    public static void main(String[] args) throws Throwable {
        MethodHandles.Lookup lookup = MethodHandles.lookup();
        Handles object = new Handles();
        VarHandle small = lookup.findVarHandle(Handles.class, "small", byte.class);
        System.out.println(small.compareAndSet(object, (byte) -2, (byte) 5) + " " + small.getAndAdd(object, (byte) -9)
                + " " + object.small);
        System.out.println((long) lookup.findStaticVarHandle(Handles.class, "total", long.class)
                        .getAndAdd(2)
                + total);
        System.out.println(
                lookup.findVarHandle(Handles.class, "name", String.class).compareAndExchange(object, "other", "new"));
        byte[] bytes = new byte[6];
        MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN).set(bytes, 1, 0x01020380);
        System.out.println(Arrays.toString(bytes));

        MethodHandle subtract =
                lookup.findStatic(Handles.class, "subtract", MethodType.methodType(int.class, int.class, int.class));
        MethodHandle length = lookup.findVirtual(CharSequence.class, "length", MethodType.methodType(int.class));
        System.out.println((int) subtract.invokeExact(9, 4) + " "
                + (long) subtract.invoke((short) 9, Integer.valueOf(1)) + " " + subtract);
        System.out.println(MethodHandles.insertArguments(subtract, 1, 10).invokeWithArguments(List.of(3)));
        System.out.println(
                MethodHandles.filterArguments(subtract, 0, length, length).invoke("four", new StringBuilder("a")));
        System.out.println(MethodHandles.dropArguments(length.bindTo("seven"), 0, double.class)
                .invoke(1.5));
        System.out.println(lookup.findConstructor(StringBuilder.class, MethodType.methodType(void.class, String.class))
                .invoke("made"));
        lookup.findSetter(Handles.class, "name", String.class).invoke(object, "set");
        System.out.println(
                lookup.findGetter(Handles.class, "name", String.class).invoke(object));
        System.out.println(lookup.unreflect(Arrays.class.getMethod("asList", Object[].class))
                .invoke(1, "b"));
        try {
            System.out.println((long) subtract.invokeExact(1, 2));
        } catch (WrongMethodTypeException e) {
            System.out.println(e.getMessage());
        }
    }
}
