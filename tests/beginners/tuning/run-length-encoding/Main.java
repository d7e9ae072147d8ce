import java.util.Scanner;

public class Main {
    public static String encode(String s) {
        String code = "";
        int run = 1;
        for (int i = 1; i < s.length(); i++) {
            if (s.charAt(i) == s.charAt(i - 1)) {
                run++;
            } else {
                code += "" + s.charAt(i - 1) + run;
            }
        }
        return code;
    }

    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        System.out.println(encode(sc.next()));
    }
}
