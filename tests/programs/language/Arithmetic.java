public class Arithmetic {
    static int calls;
    static long total;
    byte small = 120;

    static int next() {
        return calls++;
    }

    public static void main(String[] args) {
        int i = 7;
        long l = -9;
        float f = 2.5f;
        double nan = 0.0 / 0.0, zero = -0.0;
        System.out.println(i / 2 + " " + -i % 3 + " " + l / 2 + " " + f % 2 + " " + i * f + " " + (i + l) + " " + 1 / zero);
        System.out.println((i << 33) + " " + (l >> 65) + " " + (l >>> 60) + " " + (i << 2L) + " " + ~l + " " + (i ^ 5 | 8 & 12));
        System.out.println((nan < 1) + " " + (nan >= 1) + " " + !(nan > 1) + " " + (nan != nan) + " " + (f <= 2.5) + " " + (l < i));
        System.out.println((byte) 300.7 + " " + (int) 1e20 + " " + (long) nan + " " + (int) (char) -1 + " " + (short) (l * 9999));

        byte b = 127;
        char c = 'a';
        short s = 1;
        b++;
        c += 1.5;
        s >>>= 1;
        i *= 1.5;
        i += 40000;
        l -= 0.5;
        System.out.println(b + " " + c + " " + s + " " + i + " " + l + " " + (char) (c + 1) + " " + (c + 1));

        long[] longs = {1, 2, 3};
        longs[next()] += longs[next()]++ + --longs[next()];
        total = longs[0] = longs[1] <<= 2;
        Arithmetic object = new Arithmetic();
        System.out.println(total++ + " " + ++total + " " + (object.small += 10) + " " + object.small-- + " " + calls);
        i = 0;
        i = i++ + i++ * ++i;
        System.out.println(i);

        Integer boxed = 127, same = 127;
        Character letter = 'x';
        Byte tiny = 1;
        Double[] doubles = {1.5};
        Integer old = boxed++;
        letter++;
        --tiny;
        doubles[0] *= boxed;
        System.out.println((old == same) + " " + boxed + " " + letter + " " + tiny + " " + doubles[0]++ + " " + doubles[0]);
        Object any = 5;
        long widened = boxed;
        System.out.println((int) any + widened + " " + (true ? 1 : 2.0) + " " + (true ? 'a' : 0) + " " + (i > 0 ? null : 0));
        boolean flag = i > 0;
        flag ^= true;
        flag |= l < 0 & i != 0;
        System.out.println(flag);

        StringBuilder changing = new StringBuilder("a");
        String text = null;
        text += null;
        text += 1 + 2 + "x" + 1 + 2 + 'c' + 1.0f + b + "\1\2";
        any += "!";
        System.out.println(text.replace('\1', '1').replace('\2', '2') + any + changing + changing.append("b"));
        try {
            Integer missing = null;
            System.out.println(missing + 1);
        } catch (NullPointerException e) {
            System.out.println("null unboxed");
        }
    }
}
