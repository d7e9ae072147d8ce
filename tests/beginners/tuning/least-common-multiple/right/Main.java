import java.util.Scanner;

public class Main {
  public static void main(String[] args) {
    Scanner s = new Scanner(System.in);
    System.out.print("First number: ");
    int a = s.nextInt();
    System.out.print("Second number: ");
    int b = s.nextInt();
    int m;
    for (m = a; m <= a * b; m += a) {
      if (m % b == 0) {
        break;
      }
    }
    System.out.println("The LCM of " + a + " and " + b + " is " + m);
  }
}
