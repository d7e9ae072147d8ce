import java.util.Scanner;

public class Main {
  public static void main(String[] args) {
    Scanner in = new Scanner(System.in);
    System.out.print("Age: ");
    int age = in.nextInt();
    in.nextLine();
    System.out.print("Full name: ");
    String name = in.nextLine();

    System.out.println("Student: " + name);
    System.out.println("Next year you will be " + (age + 1) + ".");
    in.close();
  }
}
