public class Literals {
    public static void main(String[] args) {
        System.out.println(0x7fff_ffff + " " + 0xFFFFFFFF + " " + 017 + " " + 0b1010 + " " + -2147483648 + " " + 0);
        System.out.println(-9223372036854775808L + " " + 0xFFFF_FFFF_FFFF_FFFFL + " " + 1__000l);
        System.out.println(1e3 + " " + .5f + " " + 1.d + " " + 1e-45f + " " + 4.9e-324 + " " + 09.5 + " " + 1E+2F);
        System.out.println(0x1.8p1 + " " + 0x1p-1074 + " " + 0x1.fffffeP+127f + " " + 0x.8p0 + " " + 0x1.000001p0f);
        System.out.println(0x1.0000011p0f + " " + 0x1.000003p0f + " " + 0x1.fffffffffffff8p0 + " " + 0x1.8p-149f);
        System.out.println((int) '\0' + " " + (int) '\377' + " " + (int) '\s' + " " + (int) '\u00e9' + " " + '\'');
        System.out.println("\\u0041 \u0041 \1011 \477".length() + " " + "😀".length() + " " + (int) "\ud800".charAt(0));
        int \u0061b = 1, größe = 2, $ = 3;
        System.out.println(ab + größe + $);
        System.out.print("""
            One
              two\s
            three \
            and four  \t

            "quoted" \"""
            """);
        System.out.println("""
              indented
            last""");
        int record = 1, var = 2, sealed = 3, when = 4, permits = 5, module = 6;
        System.out.println(record + var + sealed + when + permits + module);
        System.out.println(int.class + " " + void.class + " " + String[][].class + " " + new int[] {4, 5}[1]);
    }
}
