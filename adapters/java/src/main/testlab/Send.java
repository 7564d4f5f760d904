package testlab;

import com.eclipsesource.json.JsonObject;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.clients.producer.Callback;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.errors.InvalidTopicException;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.apache.kafka.common.errors.TimeoutException;

/** One record's way from its admission to its terminal. */
final class Send implements Callback {
  private final Fields record;
  private final Thread caller = Thread.currentThread();
  private final CompletableFuture<Void> admission = new CompletableFuture<>();

  Send(Fields record) {
    this.record = record;
  }

  void start(KafkaProducer<byte[], byte[]> producer) {
    JsonObject decision = event("accepted");
    try {
      producer.send(toProducerRecord(), this);
    } catch (Refusal refusal) {
      throw refusal;
    } catch (RuntimeException error) {
      decision = event("rejected").add("error", Failures.describe(error));
    }
    // Under the lock, a callback can't return, and so let a flush complete, while its terminal is still unwritten.
    synchronized (this) {
      Output.emit(decision);
      admission.complete(null);
    }
  }

  @Override
  public synchronized void onCompletion(RecordMetadata metadata, Exception error) {
    JsonObject terminal = event("terminal");
    if (error == null) {
      terminal.add("terminal", "acknowledged").add("partition", metadata.partition());
      if (metadata.hasOffset()) terminal.add("offset", Long.toString(metadata.offset()));
    } else {
      terminal.add("terminal", wasNeverQueued(error) ? "definitely_not_sent" : "possibly_sent");
      terminal.add("error", Failures.describe(error));
    }
    admission.thenRun(() -> Output.emit(terminal));
  }

  /** From inside {@code send}, these come before the record is queued. Later, any error may follow a stored attempt. */
  private boolean wasNeverQueued(Exception error) {
    return Thread.currentThread() == caller
        && !admission.isDone()
        && (error instanceof RecordTooLargeException || error instanceof TimeoutException || error instanceof InvalidTopicException);
  }

  private ProducerRecord<byte[], byte[]> toProducerRecord() {
    Integer partition = record.has("partition") ? record.integer("partition") : null;
    Long timestamp = record.has("timestamp") ? record.int64("timestamp") : null;
    var result = new ProducerRecord<>(record.text("topic"), partition, timestamp, record.bytes("key"), record.bytes("value"));
    for (Fields header : record.objects("headers")) result.headers().add(header.text("key"), header.bytes("value"));
    return result;
  }

  private JsonObject event(String name) {
    return Output.event(name).add("operation", record.text("operation"));
  }
}
