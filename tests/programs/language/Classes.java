import java.util.AbstractList;
import java.util.function.Supplier;

public class Classes {
    private static int made;
    private String secret = "outer";

    static class Base {
        static { System.out.print("Base.static "); }
        { System.out.print("Base.init "); }
        final Object given;

        Base(Object given) {
            this.given = given;
            show();
        }

        void show() {}

        String name() { return "base"; }
    }

    static class Derived extends Base {
        static final String CONSTANT = "constant";
        static { System.out.print("Derived.static "); }
        int field = ++made;

        Derived() { this(-1); }

        Derived(int number) {
            if (number < 0) number = 0;
            String text = "n" + number;
            super(text);
            System.out.println(field + " " + given);
        }

        @Override void show() { System.out.print("early " + field + " "); }

        @Override String name() {
            return new Object() {
                String both() { return Derived.super.name() + "/" + field; }
            }.both();
        }
    }

    class Inner extends Base {
        Inner() {
            super(new Object() {
                @Override public String toString() { return secret + " before super"; }
            });
        }

        Inner(int unused) { super((Supplier<String>) () -> secret + " in lambda"); }

        class Innermost {
            String reach() { return secret + Classes.this.secret.length() + name(); }
        }
    }

    static class Extends extends Inner {
        Extends(Classes outer) { outer.super(); }
    }

    static class Counting extends AbstractList<Integer> {
        public Integer get(int index) { return index; }

        public int size() { return 2; }

        class Toucher {
            int touch() {
                modCount += 2;
                removeRange(0, 0);
                return ++modCount;
            }
        }
    }

    interface Greeter {
        String PREFIX = String.valueOf("hello ");

        default String greet() { return PREFIX + suffix(); }

        private String suffix() { return twice("x"); }

        static String twice(String text) { return text + text; }
    }

    static class Loud implements Greeter {
        public String greet() { return Greeter.super.greet() + "!"; }
    }

    String captures(int number, long wide) {
        class Adder {
            int extra = number;

            Adder() { this(1); }

            Adder(int more) { extra += more; }

            long sum() { return extra + wide; }

            Adder again() { return new Adder(10); }
        }
        class Doubler extends Adder {
            long sum() { return super.sum() * 2; }
        }
        Supplier<Adder> later = Doubler::new;
        Base anonymous = new Base(null) {
            @Override void show() { System.out.print(number + secret + " "); }

            @Override String name() { return "" + new Adder().again().sum(); }
        };
        return later.get().sum() + " " + anonymous.name() + " " + anonymous.getClass().getName() + " " + Doubler.class.getName();
    }

    public static void main(String[] args) {
        System.out.println(Derived.CONSTANT);
        System.out.println(new Derived().name());
        Classes outer = new Classes();
        System.out.println(outer.new Inner().given + ", " + outer.new Inner().new Innermost().reach());
        System.out.println(((Supplier<?>) outer.new Inner(0).given).get() + ", " + new Extends(outer).given);
        System.out.println(outer.new Inner() {}.name());
        System.out.println(new Counting().new Toucher().touch() + " " + new Loud().greet());
        System.out.println(outer.captures(3, 100));
    }
}
