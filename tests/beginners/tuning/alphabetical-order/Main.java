import java.util.Scanner;

public class Main {
    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        System.out.print("First word: ");
        String a = sc.next();
        System.out.print("Second word: ");
        String b = sc.next();

        if (a < b) {
            System.out.println(a + " comes before " + b);
        } else if (a.equals(b)) {
            System.out.println("The words are the same");
        } else {
            System.out.println(b + " comes before " + b);
        }
    }
}
