import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;

/** Classes, members, generics, annotations and proxies. */
public class Reflecting {
    @Retention(RetentionPolicy.RUNTIME)
    @interface Tag {
        String name() default "none";

        long[] sizes() default {};

        Thread.State state() default Thread.State.NEW;
    }

    sealed interface Shape permits Point {}

    record Point(@Tag(name = "across") int x, List<String> labels) implements Shape {}

    interface Greeter {
        long twice(int value);

        default String greet(String name) {
            return "hello " + name + twice(2);
        }
    }

    @Tag(
            name = "box",
            sizes = {1, 2})
    static class Box<T extends Comparable<T>> {
        private static final int LIMIT = 3;
        private byte small = -1;
        protected Map<String, ? extends List<T>> index;

        private double scale(double factor, @Tag char unit) {
            return factor * small + unit;
        }

        static void fail() {
            throw new ArithmeticException("inside");
        }
    }

    static void attempt(Callable<?> action) {
        try {
            System.out.println(action.call());
        } catch (InvocationTargetException e) {
            System.out.println("wrapped " + e.getCause());
        } catch (Exception e) {
            System.out.println(e.getClass().getName());
        }
    }

    public static void main(String[] args) throws Exception {
        Object box = Class.forName("Reflecting$Box").getDeclaredConstructor().newInstance();
        Method scale = Box.class.getDeclaredMethod("scale", double.class, char.class);
        Field small = Box.class.getDeclaredField("small");
        small.setByte(box, (byte) -4);
        attempt(() -> scale.invoke(box, 2, 'a') + " " + small.getLong(box) + " "
                + Box.class.getDeclaredField("LIMIT").get(null));
        attempt(() -> scale.invoke(box, "2", 'a'));
        attempt(() -> Box.class.getDeclaredMethod("fail").invoke(null));
        attempt(() -> String.class.getDeclaredField("value").get("private"));
        attempt(() -> Class.forName("Missing"));
        attempt(() -> List.class.getMethod("size").invoke(List.of(1, 2)));

        Tag tag = Box.class.getAnnotation(Tag.class);
        System.out.println(
                tag.name() + Arrays.toString(tag.sizes()) + tag.state() + scale.getParameterAnnotations()[1].length);
        System.out.println(Box.class.toGenericString() + " "
                + Box.class.getDeclaredField("index").getGenericType());
        System.out.println(Arrays.toString(Point.class.getRecordComponents())
                + Arrays.toString(Shape.class.getPermittedSubclasses()));
        System.out.println(
                Point.class.getRecordComponents()[0].getAnnotation(Tag.class).name());
        System.out.println(
                Modifier.toString(Point.class.getModifiers()) + " " + int[][].class.getName() + " " + void.class);
        Class<?> anonymous = new Object() {}.getClass();
        System.out.println(
                anonymous.getEnclosingMethod().getName() + anonymous.isAnonymousClass() + anonymous.getNestHost());
        System.out.println(String.class.getModule() + " " + String.class.getPackage() + " "
                + Box.class.getClassLoader().getName());

        Object grid = Array.newInstance(long.class, 2, 3);
        Array.setInt(Array.get(grid, 1), 2, 7);
        System.out.println(Arrays.deepToString((Object[]) grid));

        InvocationHandler handler = (proxy, method, arguments) -> method.isDefault()
                ? InvocationHandler.invokeDefault(proxy, method, arguments)
                : 2L * (int) arguments[0];
        Greeter greeter = (Greeter)
                Proxy.newProxyInstance(Greeter.class.getClassLoader(), new Class<?>[] {Greeter.class}, handler);
        System.out.println(greeter.greet("you") + " " + Proxy.isProxyClass(greeter.getClass()));
    }
}
