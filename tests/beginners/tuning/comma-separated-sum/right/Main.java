import java.util.Scanner;

public class Main {
  public static void main(String[] args) {
    Scanner sc = new Scanner(System.in);
    String line = sc.nextLine();
    String[] parts = line.split(",");
    int total = 0;
    for (int i = 0; i < parts.length; i++) {
      int value = Integer.parseInt(parts[i]);
      total += value;
    }
    System.out.println("Total: " + total);
  }
}
