import java.util.Scanner;

public class Main {
  public static void main(String[] args) {
    Scanner sc = new Scanner(System.in);
    System.out.print("First number: ");
    int a = sc.nextInt();
    System.out.print("Second number: ");
    int b = sc.nextInt();
    System.out.println("The sum is " + a + b);
    System.out.println("The product is " + a * b);
  }
}
