import java.util.Scanner;

public class Main {
  public static void main(String[] args) {
    Scanner sc = new Scanner(System.in);
    String[] words = sc.nextLine().split(" ");
    String longest = "";
    for (int i = 0; i < words.length(); i++) {
      if (words[i].length > longest.length()) {
        longest = words[i];
      }
    }
    System.out.println(longest);
  }
}
