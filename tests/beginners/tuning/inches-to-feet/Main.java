import java.util.Scanner;

public class Main {
    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        System.out.print("Length in inches: ");
        int inches = sc.nextInt();
        int feet = inches / 12;
        int left = inches % 12;
        int cm = inches * 2.54;
        System.out.println(feet + " ft " + left + " in");
        System.out.printf("%.2f cm%n", cm);
    }
}
