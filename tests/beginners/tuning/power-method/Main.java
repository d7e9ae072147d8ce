import java.util.Scanner;

public class Main {
    public int power(int base, int exp) {
        int result = 1;
        for (int i = 0; i < exp; i++) {
            result = result * exp;
        }
        return result;
    }

    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        int b = sc.nextInt();
        int e = sc.nextInt();
        System.out.println(power(b, e));
    }
}
